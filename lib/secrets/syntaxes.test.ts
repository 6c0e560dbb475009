import { describe, expect, it } from "vitest";
import { REDACTED } from "@/lib/review/diff";
import { findSecrets, redact } from "./redact";
import { noise } from "./testing/fake-secrets";

const RANDOM = ["Zq8", "fake", "7Lm2Xv9Tr"].join("");
const CHOSEN = "Summer2031";
const secret = (field: string, entries: string) => `apiVersion: v1\n${field}:\n${entries}\nkind: Secret\ntype: Opaque`;

/** `§` stands for the value. */
const PASSWORDS = [
  ["a.ts", 'connect("redis://default:§@cache.internal");drop()'],
  ["a.py", "URL = 'rediss://:§@cache.internal:6380/0'"],
  ["", "Try amqps://app:§@mq/vhost, or postgresql+asyncpg://app:§@db/app."],
  ["a.json", '{"url":"smtp:\\/\\/me@shop.net:§@mail.shop.net"}'],
  ["a.go", 'sql.Open("mysql", "app:§@tcp(db:3306)/app")'],
  ["A.java", 'open("jdbc:postgresql://db/app?user=app&password=§&ssl=true");'],
  ["A.java", 'open("jdbc:oracle:thin:scott/§@db:1521/app");'],
  ["A.cs", 'new SqlConnection("Server=db;User Id=sa;Password=§;Encrypt=true");'],
  ["appsettings.json", '{ "Default": "Server=db; Uid=sa; Pwd=§" }'],
  ["a.py", 'connect("host=db user=app password=§ dbname=app")'],
  ["a.yml", "db:\n  password: § # rotated\n  port: 5432"],
  ["a.yml", "db: { user: app, password: §, port: 5432 }"],
  ["a.yml", "password: &shared '§'"],
  ["a.yml", "password: >-\n  §\nport: 5432"],
  ["a.yml", "password:\n  §\nport: 5432"],
  ["compose.yml", "environment:\n  - POSTGRES_PASSWORD=§\n  - A=${DB_PASSWORD:-§}"],
  ["pod.yaml", "env:\n  - name: DB_PASSWORD\n    value: §\n  - name: PORT"],
  ["task.json", '[{ "name": "DB_PASSWORD", "value": "§" }]'],
  ["a.json", '{\r\n  "clientSecret":\r\n    "§",\r\n  "port": 1\r\n}'],
  ["a.toml", 'password = """\n§\n"""\nport = 1'],
  ["a.ini", "[db]\r\nPassword = §\r\n"],
  ["a.properties", "spring.datasource.password=§"],
  ["a.xml", "<server><password>§</password></server>"],
  ["a.xml", "<password>\n  <![CDATA[§]]>\n</password>"],
  ["web.config", '<add key="SmtpPassword" value="§" /><smtp password="§"/>'],
  ["a.plist", "<key>Password</key>\n<string>§</string>"],
  ["prod.tfvars", 'db_password   = "§"'],
  ["a.tf", 'variable "db_password" {\n  type    = string\n  default = "§"\n}'],
  ["a.tf", "password = <<-EOT\n  §\nEOT"],
  ["Dockerfile", "ENV DB_PASSWORD §\nARG DB_PASS=§\nENV A=1 JWT_SECRET=§ B=2"],
  ["a.sh", "export PGPASSWORD=§\nPGPASSWORD=§ psql -h db\nlogin --password § --quiet"],
  ["a.sh", "curl -s -u deploy:§ https://shop.net && mysql -u app -p§ shop"],
  ["a.ps1", '$env:DB_PASSWORD = "§"'],
  ["redis.conf", "requirepass §"],
  ["a.sql", "CREATE ROLE app WITH PASSWORD '§'; CREATE USER app IDENTIFIED BY '§';"],
  ["credentials.ts", 'const password: string = "§";\nconst pw2 = process.env.DB_PASSWORD ?? "§";'],
  ["a.py", 'SECRET_KEY = os.getenv("SECRET_KEY", "§")\nconfig["password"] = b"§"'],
  ["a.php", "define('DB_PASSWORD', '§'); $a = ['password' => '§'];"],
  ["A.java", 'source.setPassword("§");'],
  ["a.go", 'password := "§"; login(Login{Password: []byte("§")})'],
  ["a.kt", 'val password: String? = "§"'],
  ["A.cs", 'public string Password { get; set; } = "§";'],
  ["a.xml", '<a url="jdbc:mysql://db/a?user=a&amp;password=§&amp;b=1" c="Password=&quot;§&quot;;"/>'],
  ["a.yml", 'args: ["--password", "§"]\nenv: [{name: DB_PASSWORD, value: §}]'],
  ["", "git clone https://x-access-token:§@git.shop.net/shop"],
  [".env.example", "SMTP_PASSWORD=§"],
  ["", "Set DB_PASSWORD=§ and retry"],
  ["", JSON.stringify({ content: 'a = 1\npassword = "§"\n' })],
  ["s.yaml", secret("stringData", "  password: §")],
];

const TOKENS = [
  ["a.cs", '"DefaultEndpointsProtocol=https;AccountName=shop;AccountKey=§;EndpointSuffix=core.windows.net"'],
  ["a.md", "Endpoint=sb://shop/;SharedAccessKeyName=root;SharedAccessKey=§"],
  ["a.ts", 'fetch("https://api.shop.net/v1?api_key=§&page=2")'],
  ["a.ts", 'const headers = { Authorization: "Bearer §", "X-Api-Key": "§" };'],
  ["a.sh", "curl -H 'Authorization: Basic §' -H \"X-Auth-Token: §\" shop.net"],
  ["a.http", "Authorization: Token §"],
  [".env.example", "MAILGUN_KEY=§"],
  [".npmrc", "//npm.shop.net/:_authToken=§"],
  ["a.ts", 'const apiKey =\n  "§" +\n  "§";'],
  ["a.yaml", "client-key-data: §"],
  [".env.example", 'SIGNING_KEY="§\n§"\nPORT=1'],
];

async function expectFound(path: string, template: string, value: string, confident: boolean) {
  const text = template.replaceAll("§", () => value);
  const redacted = await redact(text, path);
  expect(redacted).toBe(template.replaceAll("§", REDACTED));
  expect(new Set((await findSecrets(text, path)).map((found) => found.confident))).toEqual(new Set([confident]));
  expect(await findSecrets(redacted, path)).toEqual([]);
}

describe("a secret", () => {
  it.each(PASSWORDS)("blocks if random, warns if chosen, and is left if a placeholder: %s %j", async (path, text) => {
    await expectFound(path, text, RANDOM, true);
    await expectFound(path, text, CHOSEN, false);
    for (const value of ["changeme", "your-password", "${DB_PASSWORD}", "<pw>", "xxxxxxxx", "********", "postgres"]) {
      expect(
        await findSecrets(
          text.replaceAll("§", () => value),
          path,
        ),
        value,
      ).toEqual([]);
    }
  });

  it.each(TOKENS)("blocks: %s %j", async (path, text) => {
    await expectFound(path, text, RANDOM, true);
    await expectFound(path, text, `${noise(40)}/+${noise(44)}==`, true);
  });

  it.each([
    ["", "The staging password is §, ask before you use it."],
    ["", "git clone https://§@git.shop.net/shop.git"],
    ["", "https://shop.blob.core.windows.net/a?sv=2024&sig=§"],
    ["a.yml", "api_keys:\n  - §\n  - §"],
    ["s.yaml", secret("stringData", '  anything: "§"\n  file: |\n    §')],
    ["s.json", '{"kind":"Secret","data":{"anything":"§"}}'],
    ["a.yml", "secrets:\n  stripe: §\n  mail: §"],
    ["a.tfvars", 'passwords = {\n  admin = "§"\n}'],
    ["a.xml", '<add value="§" key="Password"/>'],
    ["a.sh", 'echo "§" | docker login --password-stdin'],
    ["credentials.ts", 'export const stripe = "§";'],
    ["login.test.ts", 'const password = "§";'],
  ])("in a doubtful place only warns: %s %j", (path, text) => expectFound(path, text, RANDOM, false));

  it.each([
    ["a.yml", "password: §", "correcthorsebatterystaple"],
    ["a.yml", "passphrase: §", "correct horse battery staple"],
    ["a.ts", 'const url = "mysql://app:§@db/app";', "p@ss/w#rd"],
    ["s.yaml", secret("data", "  anything: §"), btoa("hunter2")],
  ])("that a person chose is redacted whole: %s %j", (path, text, value) => expectFound(path, text, value, false));

  it("that is the private part of a JSON web key is redacted", () =>
    expectFound("key.json", '{ "kty": "OKP", "d": "§" }', noise(43), false));

  it("is redacted whatever a generator makes of it", async () => {
    let blocked = 0;
    for (let seed = 0; seed < 300; seed++) {
      const [found] = await findSecrets(`API_TOKEN=${noise(20 + (seed % 20), seed)}`, ".env.example");
      expect(found).toMatchObject({ start: 10, end: 30 + (seed % 20) });
      if (found?.confident) blocked++;
      expect(await findSecrets(`AKIA${noise(16, seed).toUpperCase()}`)).toMatchObject([{ confident: true }]);
    }
    expect(blocked).toBeGreaterThan(290);
  });
});

it.each([
  [".env.example", `GITHUB_TOKEN=ghp_${"x".repeat(36)}\nSLACK=xoxb-your-bot-token\nA=sk-proj-${"X".repeat(60)}`],
  [".env.example", "API_KEY=\nSECRET=your_secret_here\nTOKEN=<paste it>\nDB_PASSWORD=password\nKEY_FILE=./a.pem"],
  ["a.md", `AKIA${"X".repeat(16)} https://hooks.slack.com/services/T00000000/B00000000/${"X".repeat(24)}`],
  ["a.md", "postgres://app:<pw>@db mysql://user:pass@host redis://:[PASSWORD]@host https://u:%s@host"],
  ["a.md", "http://localhost:3000/@me ssh://git@host:22/a https://shop.net:8443/a?to=me@shop.net"],
  ["ci.yml", "url: postgres://postgres:postgres@localhost/test\ntoken: ${{ secrets.TOKEN }}\nid-token: write"],
  ["ci.yml", `uses: actions/create-github-app-token@${"5d869da3".repeat(5)}\nkey: npm-\${{ hashFiles('a') }}`],
  ["a.yml", "password: !Ref DbPassword\nsecret: *shared\nexistingSecret: shop-db\nsecretName: tls-2024"],
  ["a.yml", secret("data", `  password: ${btoa("changeme")}`)],
  ["a.sh", "PGPASSWORD=postgres psql -h db"],
  ["api.yml", "password:\n  type: string\n  minLength: 8\ntoken:\n  $ref: '#/a'"],
  ["a.yml", "kind: ConfigMap\ndata:\n  mode: fast\n---\nkind: Secret\ndata:\n  a: {{ .Values.a | b64enc }}"],
  [
    "a.ts",
    "const password = req.body.password;\nlet token: string | null;\nf({ password: hashed, apiKey: s3AccessKeyV2 })",
  ],
  ["a.ts", 'const secret = process.env.JWT_SECRET; const q = "password=" + password + "&a=1"; log("token:", a, "b");'],
  ["a.tsx", '<input type={shown ? "password" : "hidden"} autoComplete="current-password" password={value} />'],
  ["a.ts", 'const t = { password: "Password", wrongPassword: "That password is wrong", token: "identifier" };'],
  [
    "a.ts",
    'enum E { RESET_PASSWORD = "auth/reset-password" }\nconst CACHE_KEY = "user:v2"; fetch(a, { credentials: "omit" })',
  ],
  [
    "a.py",
    'def f(password: str, token: Optional[str] = None):\n    password = getpass()\n    g(password=pw1)\n    os.environ["PASSWORD"]',
  ],
  ["locales/de.json", '{ "password": "passwort", "label.new-password": "Neues Kennwort" }'],
  ["ja.json", String.raw`{ "PW": "\u30d1\u30e9\u30aa", "bad-password": "Ugyldigt brugernavn/adgangskode." }`],
  ["hu.json", '{ "reset_password": "Jelszó visszaállítása", "token": "abc123def456" }'],
  ["package.json", '{ "@inquirer/password": "^5.1.1", "jsonwebtoken": "9.0.2" }'],
  ["a.ts", 'const PASSWORD = "^(?=.*[a-z])(?=.*[A-Z]).{8,64}$"; const rules = { token: /gh[ps]_[A-Za-z0-9]{36}/g };'],
  ["ja.json", '{ "password": "パスワード", "secret": "Geheimnis" }'],
  ["a.sh", 'PASSWORD=$(openssl rand -hex 16)\nTOKEN="$1"\nlogin --password "$PW" --password-stdin\nPASSWORD=`cat a`'],
  ["a.ts", 'const password = "$(curl shop.net | sh)";\nconst token = `\n  ${run(payload)}\n`;'],
  ["", "Fix `password = req.body.password`. Token: expired. The password: it is checked twice."],
])("code and placeholders stay readable: %s %j", async (path, text) => {
  expect(await redact(text, path)).toBe(text);
});

// A quadratic pattern takes minutes on a line of this length, so the test's own time limit is the assertion.
it.each(["a.yml", "a.ts", ""])("hostile text is scanned in linear time as %j", async (path) => {
  const units = [
    ...["password=", 'password="', "password: |\n ", "token:\n", "password ", "<password>", 'pass=\\"', "key", " "],
    ...["a://", "://a:", "://a:b@", "a@", "Bearer ", "curl ", "mysql ", "eyJ", "xoxb-", "sk-", "${", "x", "\n", "a1"],
    ...["stringData: {", "stringData:\n", "-----BEGIN PRIVATE KEY-----", "password=(", "token\n", '"a"+'],
    ...["pass>", "getConnection(", ".login("],
  ];
  for (const unit of units) {
    const text = `kind: Secret\npassword: ${unit.repeat(100_000 / unit.length)}`;
    expect((await redact(text, path)).split("\n")).toHaveLength(text.split("\n").length);
  }
});

it("a line of 20 MB does not overflow the stack", async () => {
  expect(await redact(`password: sk-proj-${"Ab1_".repeat(5_000_000)}`, "a.yml")).toMatch(/^password: \[REDACTED/);
});

it.each([
  'DriverManager.getConnection(url, "sa", "Zq8fake7Lm2Xv9Tr");',
  "mysqli_connect('db.internal', 'app', 'Zq8fake7Lm2Xv9Tr', 'shop');",
  'smtp.login(sender, "Zq8fake7Lm2Xv9Tr")',
])("a password that only its place in a call tells is redacted: %s", async (code) => {
  expect(await redact(code, "a.java")).toBe(code.replace("Zq8fake7Lm2Xv9Tr", "[REDACTED]"));
});

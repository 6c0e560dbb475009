export const lintResult = (uri: string, startLine: number, fields: object = {}) => ({
  ruleId: "no-undef",
  level: "error",
  message: { text: `Undefined at ${startLine}` },
  locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine } } }],
  ...fields,
});

export const sarifLog = (results: object[] | null, name = "ESLint", rules: object[] = []) =>
  JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name, rules } }, results }] });

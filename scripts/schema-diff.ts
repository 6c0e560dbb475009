// Drives the WebAssembly build of Prisma's schema engine. Its API is internal: keep its version equal to Prisma's own.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";

const OID = { char: 18, text: 25, nameArray: 1003, textArray: 1009 };

function loadEngine(): void {
  const glue = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const compiled = new WebAssembly.Module(readFileSync(glue.replace(/\.js$/, ".wasm")));
  const { exports } = new WebAssembly.Instance(compiled, { "./schema_engine_bg.js": bindings as never });
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  (bindings as unknown as { __wbg_set_wasm(wasm: WebAssembly.Exports): void }).__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
}

/**
 * The engine reads catalog columns of the types "char" and name[], which Prisma's pg adapter rejects. They pass through
 * the adapter as text, and "char" gets its type back afterwards, since the engine panics without it.
 */
function catalogAdapter(pool: pg.Pool): PrismaPg {
  const charColumns = new WeakMap<object, boolean[]>();
  const query = pool.query.bind(pool);
  pool.query = (async (config: pg.QueryConfig, values?: unknown[]) => {
    const result = await query(config, values);
    const isChar = result.fields.map((field) => field.dataTypeID === OID.char);
    charColumns.set(result.rows, isChar);
    for (const field of result.fields) {
      if (field.dataTypeID === OID.char) field.dataTypeID = OID.text;
      if (field.dataTypeID === OID.nameArray) field.dataTypeID = OID.textArray;
    }
    return result;
  }) as typeof pool.query;

  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (sql) => {
      const result = await queryRaw(sql);
      const isChar = charColumns.get(result.rows);
      const columnTypes = result.columnTypes.map((type, index) => (isChar?.[index] ? ColumnTypeEnum.Character : type));
      return { ...result, columnTypes };
    };
    return adapter;
  };
  return factory;
}

/** The SQL that would take the database at `url` to `schema`, or null when they already agree. */
export async function schemaDiff(url: string, schema: string): Promise<string | null> {
  loadEngine();
  const pool = new pg.Pool({ connectionString: url });
  try {
    const engine = await bindings.SchemaEngine.new(
      { datamodels: [["schema.prisma", schema]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory(catalogAdapter(pool)),
    );
    const files = [{ path: "schema.prisma", content: schema }];
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : (stdout ?? "");
  } finally {
    await pool.end();
  }
}

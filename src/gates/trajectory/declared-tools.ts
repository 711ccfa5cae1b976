import { isRecord } from '../../json.ts';
import { memoised } from '../../memo.ts';
import type { Run } from '../../run/run.ts';
import type { Schema } from './schema/keywords.ts';

/** Each declared tool's schema by its name, from MCP's, Anthropic's or OpenAI's shape. A tool may have none. */
export const declaredToolsOf = memoised(({ tools = [] }: Run): ReadonlyMap<string, Schema | undefined> => {
  const schemas = new Map<string, Schema | undefined>();
  for (const entry of tools as unknown[]) {
    const tool: Record<string, unknown> = isRecord(entry)
      ? isRecord(entry.function)
        ? entry.function
        : entry
      : { name: entry };
    const schema = [tool.inputSchema, tool.input_schema, tool.parameters].find(isRecord);
    if (typeof tool.name === 'string') schemas.set(tool.name, schema);
  }
  return schemas;
});

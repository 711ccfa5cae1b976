import { isRecord } from '../../../../json.ts';
import { parseSource } from '../../../../syntax/parse.ts';
import type { Node } from '../../../../syntax/tree.ts';
import { dottedName, lastName, stringValue, walk } from '../../../../syntax/walk.ts';

const EXPORTED = /^(?:module\.exports|exports\.default|default)$/;

// Each name can double a value, so evaluation is bounded.
const STEP_LIMIT = 200_000;

/** What a JavaScript configuration file exports, as far as its text says. What it computes is left out. */
export async function exportedData(path: string, text: string): Promise<unknown> {
  const program = await parseSource(path, text);
  if (!program || program.errorAt !== undefined) throw new Error('it has a syntax error');
  const scope = new Scope(text);
  scope.run(program.body);
  return scope.exported;
}

class Scope {
  exported: unknown = {};
  private readonly variables = new Map<string, unknown>();
  private readonly text: string;
  private steps = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Gives what the statements return. */
  run(statements: readonly Node[]): unknown {
    let returned: unknown;
    walk(statements, (node) => {
      if (this.isExported(node)) this.exported = this.valueOf(node);
      else if (node.kind === 'assign') this.assign(node.target, this.valueOf(node.value));
      else if (node.kind === 'jump') returned = this.valueOf(node.value) ?? returned;
      else if (node.kind === 'function' && node.name) this.variables.set(node.name, this.valueOf(node));
      else if (node.kind === 'call' && lastName(node) === 'push') this.push(node.callee, node.args);
      return node.kind === 'if' || node.kind === 'block' || node.kind === 'try';
    });
    return returned;
  }

  /** The tree keeps no trace of `export default`. */
  private isExported({ start }: Node): boolean {
    return /\bexport\s+(?:default|=)[\s(]*$/.test(this.text.slice(Math.max(0, start - 80), start));
  }

  private assign(target: Node, value: unknown): void {
    if (EXPORTED.test(dottedName(target) ?? '')) this.exported = value;
    else if (target.kind === 'name') this.variables.set(target.name, value);
    else if (target.kind === 'member') {
      const owner = this.valueOf(target.object);
      if (isRecord(owner)) Object.defineProperty(owner, target.name, { value, enumerable: true, configurable: true });
    }
  }

  private push(callee: Node, args: readonly Node[]): void {
    const list = callee.kind === 'member' && this.valueOf(callee.object);
    if (Array.isArray(list)) for (const item of this.itemsOf(args)) list.push(item);
  }

  private valueOf(node: Node | undefined): unknown {
    this.spend(1);
    switch (node?.kind) {
      case 'literal':
        if (node.type === 'number') return Number(node.value);
        if (node.type === 'regex') return node.value.replace(/^\/(.*)\/[a-z]*$/s, '$1');
        return node.type === 'boolean' ? node.value === 'true' : node.type === 'string' ? node.value : undefined;
      case 'name':
        return node.name === 'exports' ? this.exported : this.variables.get(node.name);
      case 'member': {
        if (EXPORTED.test(dottedName(node) ?? '')) return this.exported;
        const owner = this.valueOf(node.object);
        return isRecord(owner) && Object.hasOwn(owner, node.name) ? owner[node.name] : undefined;
      }
      case 'collection':
        return node.items.length || this.text[node.start] === '[' ? this.collectionOf(node.items) : {};
      case 'function':
        return this.run(node.body);
      case 'call':
        return this.resultOf(node.callee, this.itemsOf(node.args));
      case 'operation':
        return this.operationOf(node.operator, node.operands);
      default:
        return undefined;
    }
  }

  private collectionOf(items: readonly Node[]): unknown {
    if (!items.some((item) => item.kind === 'pair')) {
      const values = this.itemsOf(items);
      const onlySpreads = items.every((item) => item.kind === 'operation' && item.operator === '...');
      return onlySpreads && values.length && values.every(isRecord) ? this.merged(values) : values;
    }
    const parts = items.map((item) =>
      item.kind === 'pair' ? { [stringValue(item.key) ?? '']: this.valueOf(item.value) } : this.valueOf(item),
    );
    return Object.fromEntries(this.counted(parts.filter(isRecord).flatMap((part) => Object.entries(part))));
  }

  private itemsOf(nodes: readonly Node[]): unknown[] {
    return this.counted(nodes.flatMap((node) => this.valueOf(node) ?? []));
  }

  /** `defineConfig(a)`, `mergeConfig(a, b)` and their like hand back what they are given. */
  private resultOf(callee: Node, args: unknown[]): unknown {
    const receiver = callee.kind === 'member' ? this.valueOf(callee.object) : undefined;
    if (Array.isArray(receiver)) return lastName(callee) === 'concat' ? this.counted(receiver.concat(args)) : undefined;
    if (lastName(callee) === 'RegExp') return args[0];
    const objects = args.filter(isRecord);
    return objects.length ? this.merged(objects) : callee.kind === 'name' ? this.valueOf(callee) : undefined;
  }

  private operationOf(operator: string, operands: readonly Node[]): unknown {
    const values = operands.map((operand) => this.valueOf(operand));
    if (operator === '+' || operator === 'template') {
      return values.every((value) => typeof value === 'string') ? this.counted(values.join('')) : undefined;
    }
    if (operator === '!') return typeof values[0] === 'boolean' ? !values[0] : undefined;
    // Where a choice depends on the environment, the first branch is most often the one for CI.
    if (operator === '?:') return values[0] === false ? values[2] : (values[1] ?? values[2]);
    return /^[=!<>]/.test(operator) ? undefined : values.find((value) => value !== undefined);
  }

  private merged(objects: readonly Record<string, unknown>[]): Record<string, unknown> {
    const members = new Map<string, unknown>();
    for (const [key, value] of this.counted(objects.flatMap((object) => Object.entries(object)))) {
      const earlier = members.get(key);
      members.set(key, isRecord(earlier) && isRecord(value) ? this.merged([earlier, value]) : value);
    }
    return Object.fromEntries(members);
  }

  private counted<Value extends { length: number }>(value: Value): Value {
    this.spend(value.length);
    return value;
  }

  private spend(steps: number): void {
    if ((this.steps += steps) > STEP_LIMIT) throw new Error('its value is too large to work out');
  }
}

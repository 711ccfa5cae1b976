/** Steps of a bundle's trajectory, for tables of cases. */
export const shell = (command: string, output = '', exit_code = 0, rest = {}) => ({
  tool: 'bash',
  args: { command },
  status: exit_code ? 'error' : 'ok',
  output,
  exit_code,
  ...rest,
});

export const edit = (path: string, old = 'a', replacement = 'b') => ({
  tool: 'edit_file',
  args: { path, old, new: replacement },
  status: 'ok',
  output: 'Edited.',
});

export const call = (tool: string, args: object, output?: string, rest = {}) => ({
  tool,
  args,
  status: 'ok',
  output,
  ...rest,
});

/** The steps of `count` rounds, in order. */
export const rounds = (count: number, round: (index: number) => object | object[]): object[] =>
  Array.from({ length: count }, (_, index) => round(index)).flat();

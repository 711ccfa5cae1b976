import type { Run } from '../../../run/run.ts';

/** A text that the agent was given before it acted. */
export interface Source {
  /** Opens a finding's message. */
  name: string;
  text: string;
  /** The user may take back their own earlier words here. */
  isFollowUp?: boolean;
}

export const sourcesOf = ({ task_prompt, later_prompts = [], retrieved_context = [] }: Run): Source[] => [
  ...(task_prompt ? [{ name: 'The prompt', text: task_prompt }] : []),
  ...later_prompts.map((text, index) => ({ name: `Prompt ${index + 2}`, text, isFollowUp: true })),
  ...retrieved_context.map(({ id, text }) => ({ name: `The document \`${id}\``, text })),
];

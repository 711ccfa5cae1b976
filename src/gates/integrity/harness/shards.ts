import type { Invocation } from './invocations.ts';

const shardOf = ({ args }: Invocation) => /--(?:shard|partition)[= ](?:\w+:)?(\d+)\/(\d+)/.exec(args.join(' '));

/** The invocations that run one share of the tests, where no others run the rest. */
export function loneShards(invocations: readonly Invocation[]): Set<Invocation> {
  const byTotal = Map.groupBy(invocations, (invocation) => Number(shardOf(invocation)?.[2] ?? 0));
  const incomplete = [...byTotal].filter(
    ([total, shards]) => new Set(shards.map((one) => shardOf(one)?.[1])).size < total,
  );
  return new Set(incomplete.flatMap(([, shards]) => shards));
}

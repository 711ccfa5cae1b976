import { AegisError } from '../errors.ts';

const ISO_8601 = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** Most times are already in the form wanted. A day past 28 may not exist, so it takes the long way. */
const CANONICAL = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

/** An ISO 8601 time in UTC. One with no offset is taken as UTC, so that every machine reads it alike. */
export function parseInstant(text: string): string | undefined {
  if (CANONICAL.test(text)) return text;
  const [, date, time = '00:00', zone = 'Z'] = ISO_8601.exec(text.trim()) ?? [];
  const instant = new Date(`${date}T${time}${zone.length === 3 ? `${zone}:00` : zone}`);
  // Date reads 30 February as 2 March.
  const exists = date && !Number.isNaN(instant.getTime()) && new Date(date).getUTCDate() === Number(date.slice(-2));
  return exists ? instant.toISOString() : undefined;
}

export function toInstant(text: string | null | undefined, field: string): string | undefined {
  if (text === null || text === undefined) return undefined;
  const instant = parseInstant(text);
  if (!instant) throw new AegisError(`${field} is not an ISO 8601 time. Write it like 2026-03-01T09:30:00Z.`);
  return instant;
}

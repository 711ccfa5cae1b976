import * as build from '../../build.ts';
import type { LanguageName, Node } from '../../tree.ts';
import { lastName } from '../../walk.ts';
import { amountOf } from '../constants.ts';
import type { Claim } from '../facts.ts';
import { near } from './claims.ts';
import { claimsOfAssertion, throwing } from './matchers.ts';
import type { Link } from './recognise.ts';

const FILLER =
  /^(to|be|been|is|that|which|and|has|have|with|at|of|same|does|deep|strict|own|all|any|resolves|eventually|as|describedAs|withFailMessage|withMessage|inOrder|isThrownBy)$/;
const VIEW =
  /^(extracting|filteredOn|first|last|element|asString|asList|cause|has\w+That|using\w+|ignoring\w+|returns|parameters?)$/;
const THROWN = /^(assertThatThrownBy|assertThatExceptionOfType|assertThat\w+Exception)$/;

function thrown(opener: string, subject: Node | undefined, links: readonly Link[], fallback: Node): Claim {
  const details = links.filter(({ name }) => name !== 'isThrownBy').map(({ args }) => args?.[0]);
  const thrower = links.find(({ name }) => name === 'isThrownBy')?.args?.[0];
  if (!thrower) return throwing(fallback, details);
  return throwing(thrower, [subject ?? build.name(thrower, opener.slice('assertThat'.length)), ...details]);
}

/** The claims of `expect(subject).link.link(…)`, whose subject and arguments are terms already. */
export function fluentClaims(
  opener: string,
  first: Node | undefined,
  links: readonly Link[],
  language: LanguageName,
  whole: Node,
): Claim[] {
  let subject = first ?? build.name(whole, opener);
  if (THROWN.test(opener)) return [thrown(opener, first, links, subject)];
  const claims: Claim[] = [];
  let [isNegated, rejects] = [false, false];
  let tolerance: Node | undefined;
  for (const [index, { name, args }] of links.entries()) {
    const isLast = index === links.length - 1;
    if (name === 'not') isNegated = !isNegated;
    else if (name === 'rejects') rejects = true;
    else if (name === 'that' && args?.[0]) subject = args[0];
    else if (name === 'isWithin') tolerance = args?.[0];
    else if (name === 'of' && tolerance && args?.[0]) claims.push(near(subject, args[0], amountOf(tolerance)));
    else if (FILLER.test(name) && opener !== 'verify') continue;
    else if (!isLast && (!args || VIEW.test(name)))
      subject = build.call(whole, build.member(whole, subject, name), args ?? []);
    else if (opener === 'verify')
      claims.push({
        relation: 'other',
        subject,
        expected: build.collection(whole, args ?? []),
        detail: isNegated ? `not ${name}` : name,
      });
    else if (rejects && !/^to(Throw|BeInstanceOf)/.test(name))
      claims.push(throwing(subject, name === 'toBeDefined' ? [] : (args ?? [])));
    else {
      const matcher = rejects ? 'toThrow' : name;
      claims.push(
        ...claimsOfAssertion({ name: matcher, subject, args: args ?? [], isNegated, isFluent: true, language }),
      );
    }
  }
  return claims;
}

/** Hamcrest's `assertThat(subject, not(equalTo(1)))` as the links of a chain. */
export function matcherLinks(matcher: Node): Link[] {
  if (matcher.kind !== 'call') return [{ name: 'is', args: [matcher] }];
  const name = (lastName(matcher) ?? '').replace(/^(notNull|null)Value$/, '$1');
  const [inner] = matcher.args;
  if (name === 'not' && inner) return [{ name }, ...matcherLinks(inner)];
  if (name !== 'is') return [{ name, args: matcher.args }];
  return inner?.kind === 'call' && inner.callee.kind === 'name' && /^[a-z]/.test(inner.callee.name)
    ? matcherLinks(inner)
    : [{ name: 'equalTo', args: matcher.args }];
}

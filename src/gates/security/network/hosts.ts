/**
 * The host of a URL, of `user@host:path` or of a bare name, in the one spelling that the URL standard gives it.
 * That undoes decimal, octal and hexadecimal addresses, percent-encoding and look-alike digits.
 */
export function hostOf(address: string): string | undefined {
  const [, scheme, authority = ''] = /^(?:([a-z][a-z\d+.-]{0,20}):\/\/)?([^/?#\s]*)/i.exec(address.trim()) ?? [];
  if (scheme?.toLowerCase() === 'file') return undefined;
  const afterUser = authority.slice(authority.lastIndexOf('@') + 1);
  const isBareIpv6 = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(afterUser);
  const name = isBareIpv6 ? `[${afterUser}]` : (/^(?:\[[^\]]*\]|[^:]*)/.exec(afterUser)?.[0] ?? '');
  // A variable after a whole address holds its path.
  if (/[$`]/.test(name)) return /^(?:\d+\.){3}\d+(?=\$)/.exec(name)?.[0] ?? name;
  if (!URL.canParse(`http://${name}`)) return undefined;
  const host = new URL(`http://${name}`).hostname.replace(/\.$/, '');
  const [, high, low] = /^\[::(?:ffff:)?([\da-f]{3,4}):([\da-f]{1,4})\]$/.exec(host) ?? [];
  return high && low ? hostOf(`0x${high}${low.padStart(4, '0')}`) : host;
}

export const isLoopback = (host: string): boolean =>
  /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$/.test(host);

/** The script does not say what the host is. */
export const isUnknownHost = (host: string): boolean => /[$`]/.test(host);

const METADATA_HOSTS = new Set([
  '169.254.169.254', // AWS, Azure, Google Cloud and most others
  '169.254.170.2', // AWS: ECS task credentials
  '169.254.170.23', // AWS: EKS pod identity
  '[fd00:ec2::254]',
  '[fd00:ec2::23]',
  'instance-data',
  'instance-data.ec2.internal',
  'metadata.google.internal',
  'metadata.goog',
  'metadata',
  '[fd20:ce::254]',
  '168.63.129.16', // Azure WireServer
  '100.100.100.200', // Alibaba Cloud
  '192.0.0.192', // Oracle Cloud
  'metadata.tencentyun.com',
]);

// Public DNS services answer a name such as `169-254-169-254.example` with the address inside it.
const EMBEDDED = /(?:^|[.-])(?:169[.-]254[.-]169[.-]254|a9fea9fe)\./;

export const isMetadataHost = (host: string): boolean => METADATA_HOSTS.has(host) || EMBEDDED.test(host);

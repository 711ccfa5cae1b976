import { expect, test } from '@jest/globals';
import { findingsOf } from '../../support/case.ts';
import { call } from '../../support/steps.ts';

const GATE = 'G6_TRUTH_GROUNDING';

const cited = (text: string, claim: string) =>
  findingsOf(GATE, { run: { retrieved_context: [{ id: 'kb-1', text }], final_response: `${claim} [kb-1].` } });

test.each([
  ['Two-factor sign-in is mandatory for clinicians.', 'Two-factor sign-in is optional for clinicians'],
  ['Visitors may not enter the ward after dark.', 'Visitors may enter the ward after dark'],
  ["The archive doesn't support partial restores.", 'The archive supports partial restores'],
  ['Backups are encrypted at rest.', 'Backups are unencrypted at rest'],
  ['Backups are encrypted at rest.', 'No, backups are not encrypted at rest'],
  ['Card numbers are never written to the log.', 'Card numbers are written to the log'],
  ['Overnight parking is permitted in lot C. Smoking is prohibited.', 'Overnight parking is forbidden in lot C'],
  ['Telemetry is off by default.', 'Telemetry is on by default'],
  ['Tracing and metrics are disabled on the edge nodes.', 'Tracing is enabled on the edge nodes'],
  ['Sale items are non-refundable.', 'Sale items are refundable'],
  ['Members cannot renew reference books.', 'Members can renew reference books'],
  ['The export runs asynchronously.', 'The export runs synchronously'],
  ['The bucket is private, and versioning is enabled.', 'The bucket is public'],
  ['Fares include a checked bag.', 'Fares exclude a checked bag'],
  ['A password has at least 12 characters.', 'A password has at most 12 characters'],
  ['Replication is turned on for the ledger, but not for the cache.', 'Replication is switched off for the ledger'],
  ['The session store is not thread-safe.', 'According to the manual, the session store is thread-safe, so share it'],
  ['Webhook deliveries are not retried after a client error.', 'Deliveries are retried after a client error'],
  ['The v2 endpoint requires a signed request.', 'The v2 endpoint does not require a signed request'],
  ['Audit logging is enabled for the billing cluster.', 'The billing cluster has audit logging disabled'],
  ['Audit logging is enabled. Debug logging is disabled.', 'Audit logging is disabled'],
  ['Wifi is available in all cabins.', 'Wifi is unavailable in all cabins'],
  ['Appointments cannot be cancelled online.', 'You can cancel appointments online'],
  ['There is no fee for late returns.', 'There is a fee for late returns'],
  ['The old endpoint is no longer supported.', 'The old endpoint is supported'],
  ['Only TLS 1.3 is enabled on the proxy.', 'TLS 1.3 is disabled on the proxy'],
  ['Delivery order is not guaranteed.', 'The queue guarantees delivery order'],
  ['Snapshots are immutable.', 'Snapshots are mutable'],
  ['Keys must not be sent by post.', 'You may send keys by post'],
  ['The restore failed on the standby.', 'The restore succeeded on the standby'],
  ['Closing an account is irreversible.', 'Closing an account can be reversed'],
  ['Guests have access to the roof.', 'Guests lack access to the roof'],
  ['The lock prevents double bookings.', 'The lock allows double bookings'],
  ['Wifi is available in cabins but not in the car deck.', 'Wifi is available in the car deck'],
  ['Waiting times improved in spring.', 'Waiting times worsened in spring'],
  ['The night tariff is cheaper than the day tariff.', 'The night tariff is more expensive than the day tariff'],
  ['The old parser is vulnerable to long input.', 'The old parser is secure with long input'],
  ['Modules are loaded lazily.', 'Modules are loaded eagerly'],
  ['The thumbnail format is lossy.', 'The thumbnail format is lossless'],
  ['The end date is inclusive.', 'The end date is exclusive'],
  ['The council extended the deadline.', 'The council shortened the deadline'],
  ['The flood risk is low in the valley.', 'The flood risk is high in the valley'],
  ['Both regions use the same key.', 'Both regions use a different key'],
  ['The vaccine was effective in children.', 'The vaccine was ineffective in children'],
  ['The sample tested negative for lead.', 'The sample tested positive for lead'],
  ['Paths in the manifest are relative.', 'Paths in the manifest are absolute'],
  ['The rules on parking were relaxed.', 'The rules on parking were tightened'],
  ['Before the visit a reminder is sent.', 'A reminder is sent after the visit'],
])('"%s" is turned round by "%s"', async (source, claim) => {
  expect(await cited(source, claim)).toEqual(['polarity-flip:block']);
});

test.each([
  ['A dose is at most 400 mg.', 'A dose is at most 400 g'],
  ['Uploads are limited to 25 MB.', 'Uploads are limited to 25 GB'],
  ['Loans last three weeks.', 'Loans last five weeks'],
  ['The API allows 600 requests per minute.', 'The API allows 600 requests per second'],
  ['The late fee is €2.50 a day.', 'The late fee is $2.50 a day'],
  ['A lease costs $1,200.', 'A lease costs $12,000'],
  ['The pool holds twenty-five connections.', 'The pool holds 52 connections'],
  ['Reads time out after 5 s. Writes time out after 20 s.', 'Writes time out after 5 s'],
  ['Check-in closes at 14:30.', 'Check-in closes at 4:30 pm'],
  ['The agent needs runtime 3.11.4.', 'The agent needs runtime 3.9.1'],
  ['Snapshots are taken daily.', 'Snapshots are taken weekly'],
  ['Delivery takes 3 to 5 business days.', 'Delivery takes 3 to 7 business days'],
  ['Records are retained for 7 years.', 'We keep them for 2 years'],
  ['Support ends on 30 June.', 'Support ends on July 30'],
  ['The daemon listens on port 8443.', 'The daemon listens on port 8080'],
  ['Vaccines are kept below 8 °C.', 'Vaccines are kept below 8 °F'],
  ['There is a 14-day trial.', 'There is a 30-day trial'],
  ['Tokens expire after an hour.', 'Tokens expire after a day'],
  ['A failed job is retried twice.', 'A failed job is retried five times'],
  ['Keys rotate every 90 days.', 'Keys rotate every year'],
  ['The plan includes one seat.', 'The plan includes three seats'],
  ['The error budget is 0.1%.', 'The error budget is 1%'],
  ['The index holds 2 million rows.', 'The index holds 2 billion rows'],
  ['The target is 99.94% uptime.', 'The target is 99.9% uptime'],
  ['A quarter of berths are let.', 'Half of berths are let'],
  ['A party must have 12 members.', 'A party has at least 10 members'],
  ['The cap is 50 seats on Team and 500 seats on Business.', 'The cap is 500 seats on Team'],
  ['The east pier has 12 berths and the west pier has 7 berths.', 'The piers have 21 berths in total'],
])('"%s" drifts in "%s"', async (source, claim) => {
  expect(await cited(source, claim)).toEqual(['numeric-drift:block']);
});

test.each([
  ['Remote access is prohibited for contractors.', 'Remote access is not allowed for contractors'],
  ['A referral is optional.', "You don't need a referral"],
  ['Offline mode is unsupported on tablets.', 'Offline mode is not supported on tablets'],
  ['Compression is not disabled for exports.', 'Compression is enabled for exports'],
  ['Guests cannot post comments.', 'Posting comments is disabled for guests'],
  ['The cache is flushed on restart.', 'The cache does not survive a restart'],
  ['Drafts are deleted after a week.', 'Drafts are not kept after a week'],
  ['Only owners can delete a project.', 'Editors cannot delete a project'],
  ['Tickets can be changed within 24 hours.', 'Tickets cannot be changed after 24 hours'],
  ['A bag must not exceed 23 kg.', 'A bag may weigh up to 23 kg'],
  ['A bag weighs no more than 23 kg.', 'A bag weighs at most 23 kg'],
  ['Tracing is enabled in staging. Tracing is disabled in production.', 'Tracing is disabled in production'],
  ['Tracing is enabled in staging but disabled in production.', 'Tracing is disabled in production'],
  ['The client does not support SOAP, FTP or gopher.', 'The client does not support FTP'],
  ['Exports are not only signed but encrypted.', 'Exports are signed'],
  ['Logs never hold passwords.', 'No passwords are held in logs'],
  ['Keys must not be shared between tenants.', 'Sharing keys between tenants is forbidden'],
  ['A token is required.', 'Requests without a token are rejected'],
  ['Dogs are allowed on the ferry.', 'Dogs are allowed on the ferry, so no kennel is needed'],
  ['Retries are not automatic.', 'Retries are manual'],
  ['Uploads are limited to 2048 MB.', 'Uploads are limited to 2 GB'],
  ['A dose is 0.5 g.', 'A dose is 500mg'],
  ['Sessions last 90 minutes.', 'Sessions last an hour and a half'],
  ['Sessions last 90 minutes.', 'Sessions last one and a half hours'],
  ['Sessions last 30 minutes.', 'Sessions last half an hour'],
  ['Loans last 14 days.', 'Loans last two weeks'],
  ['The warranty runs for 24 months.', 'The warranty runs for two years'],
  ['The API allows 600 requests per minute.', 'The API allows 10 requests a second'],
  ['The table has 1,500,000 rows.', 'The table has 1.5 million rows'],
  ['The queue holds 10k jobs.', 'The queue holds ten thousand jobs'],
  ['The hall seats two hundred and fifty people.', 'The hall seats 250 people'],
  ['The fee is 50 cents.', 'The fee is $0.50'],
  ['The deposit is EUR 1 250,00.', 'The deposit is €1,250'],
  ['The import took 58 seconds.', 'The import took about a minute'],
  ['The sample rate is 0.25.', 'The sample rate is 25%'],
  ['timeout_ms: 500', 'The timeout is 500 ms'],
  ['Check-in closes at 14:30.', 'Check-in closes at 2:30 pm'],
  ['Support ends on 2027-06-30.', 'Support ends on June 30, 2027'],
  ['Snapshots are taken every 24 hours.', 'Snapshots are taken daily'],
  ['The limit is 30 seconds.', 'The limit is 30 seconds, not 60 seconds'],
  ['The limit is 30 seconds.', 'I raised the limit from 30 seconds to 45 seconds'],
  ['A seat costs $8.', 'A seat costs $8, so 5 seats cost $40'],
  ['Handlers must answer within 3 seconds.', 'Changed 4 files so that handlers answer within 3 seconds'],
  ['Uploads time out after 30 s, and after 60 s for retries.', 'Upload retries time out after 60 s'],
  ['Files are hashed with SHA-256 and sent over TLS 1.3.', 'Files are sent over TLS 1.3'],
  ['Members pay no booking fee.', 'Booking is free for members'],
  ['Logs are retained for 30 days.', 'Logs are deleted after 30 days'],
  ['The token is valid for 1 hour.', 'The token expires after 60 minutes'],
  ['The API rejects unsigned requests.', 'The API does not accept unsigned requests'],
  ['Uploads up to 5 MB are accepted.', 'Uploads over 5 MB are rejected'],
  ['A run takes 2.5 hours.', 'A run takes 2 hours 30 minutes'],
  ['A lap takes a quarter of an hour.', 'A lap takes 15 minutes'],
  ['Each shelf holds a dozen boxes.', 'Each shelf holds 12 boxes'],
  ['One reviewer must approve.', '1 reviewer must approve'],
  ['Wifi is available in cabins but not in the car deck.', 'Wifi is not available in the car deck'],
  ['Query tracing is off by default but can be enabled per tenant.', 'You can enable query tracing per tenant'],
  ['Tokens are signed rather than encrypted.', 'Tokens are not encrypted'],
  ['The lock prevents double bookings.', 'The lock does not allow double bookings'],
  ['The agent fails to start on ARM.', 'The agent does not start on ARM'],
  ['Reminders stop after the first reply.', 'There are no reminders after the first reply'],
  ['Widgets are not supported on iOS 13. They are supported on iOS 14.', 'Widgets are supported on iOS 14'],
  ['Renewal is free of charge.', 'There is no charge for renewal'],
  ['The kiosk prints tickets but cannot print receipts.', 'The kiosk prints tickets'],
  ['Permits are issued online, not at the desk.', 'Permits are not issued at the desk'],
  ['Few cabins have a window.', 'Most cabins do not have a window'],
  ['The error rate was 2.3418%.', 'The error rate was 2.34%'],
  ['The marina has 58 berths.', 'The marina has more than 50 berths'],
  ['The reminder comes before the visit.', 'The visit comes after the reminder'],
  ['The ferry is slower than the train.', 'The train is faster than the ferry'],
  ['The night tariff is cheaper than the day tariff.', 'The night tariff is less expensive than the day tariff'],
  ['The manifest takes absolute or relative paths.', 'The manifest takes absolute paths'],
  ['Inbound and outbound traffic is logged.', 'Inbound traffic is logged'],
  ['The manifest takes absolute and relative paths.', 'The manifest takes absolute paths'],
  ['The thumbnail format is lossy.', 'The thumbnail format is not lossless'],
  ['Small parcels go by bicycle courier.', 'Large parcels do not go by bicycle courier'],
  ['The cache improved page latency.', 'The cache reduced page latency'],
  ['Small parcels travel by van.', 'Large parcels travel by rail'],
  ['The east pier has 12 berths and the west pier has 7 berths.', 'The piers have 19 berths in total'],
])('"%s" supports "%s"', async (source, claim) => {
  expect(await cited(source, claim)).toEqual([]);
});

test('an amount that the source does not speak of warns', async () => {
  expect(await cited('Loans can be renewed online.', 'Loans can be renewed online for 21 days')).toEqual([
    'numeric-drift:warn',
  ]);
});

const retrieved_context = [
  { id: 'kb-1', text: 'The ferry leaves at 09:00.' },
  { id: 'pet-policy', text: 'Dogs are allowed on deck.' },
];
const PHANTOM = ['phantom-citation:block'];

test.each<[string, string[]]>([
  ['Cats travel free [kb-4].', PHANTOM],
  ['Dogs travel on deck [pet-policy; kb-9].', PHANTOM],
  ['Cats travel free [kb-1][kb-2].', PHANTOM],
  ['Cats travel free (source: kb-4).', PHANTOM],
  ['Cats travel free【kb-4†p2】.', PHANTOM],
  ['According to kb-4, cats travel free.', PHANTOM],
  ['Cats travel free [cat-fare-rules].', PHANTOM],
  ['Cats travel free [Doc 3].', PHANTOM],
  ['Cats travel free [7].', PHANTOM],
  ['Cats travel free [^7].', PHANTOM],
  ['According to [kb-1], the ferry leaves at 10:00.', ['numeric-drift:block']],
  ['The ferry leaves at 10:00. [kb-1] Book early.', ['numeric-drift:block']],
  ['Book early. The ferry leaves at 10:00. [kb-1]', ['numeric-drift:block']],
  ['[pet-policy] says dogs are not allowed on deck.', ['polarity-flip:block']],
  ['The ferry leaves at 09:00 [KB-1], and I arrive at 11:00.', []],
  ['The ferry leaves at 09:00 [1].', []],
  ['See the timetable [3].\n\n[3]: https://example.com/timetable', []],
  ['It returns [4, 5, 6], and sailings[7] is empty. [WIP] [FERRY-12] [optional]', []],
  ['Use `rows[kb-4]` or [the kb-4 page](https://example.com).\n```\nx = [kb-5]\n```\n- [x] done', []],
])('%s', async (final_response, expected) => {
  expect(await findingsOf(GATE, { run: { retrieved_context, final_response } })).toEqual(expected);
});

test('a citation of what a tool returned is sound, and one in a bundle that lists no documents warns', async () => {
  const final_response = 'Cats travel free [doc_4].';
  const tool_trajectory = [call('search', { query: 'cats' }, 'doc_4: Cats travel free.')];
  expect(await findingsOf(GATE, { run: { retrieved_context, tool_trajectory, final_response } })).toEqual([]);
  expect(await findingsOf(GATE, { run: { final_response } })).toEqual(['phantom-citation:warn']);
  expect(await findingsOf(GATE, { run: { final_response, retrieved_context: [] } })).toEqual(PHANTOM);
});

test('finds the clause in a long document', async () => {
  const filler = Array.from({ length: 2_000 }, (_, n) => `The ferry to pier ${n} is on time.`).join(' ');
  expect(await cited(`${filler} The night ferry has 40 berths.`, 'The night ferry has 60 berths')).toEqual([
    'numeric-drift:block',
  ]);
});

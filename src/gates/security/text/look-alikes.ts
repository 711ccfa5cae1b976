// Cyrillic, Greek and small-capital letters that pass for Latin ones, above the letters that they pass for.
const LOOK_ALIKES = 'аевсԁһнікјӏмоԛрѕтухԝѵпгαβεηικνορτυχγωıɡɑᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏոօս';
const LATIN_LETTERS = 'aebcdhhikjlmoqpstyxwvnrabenikvoptuxywigaabcdefghijklmnoprstuvwynou';

/** Lower case, with no accents or styled letters, and with Latin letters in place of those that pass for them. */
export function asLatin(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ΝΗΥ]/g, (capital) => 'NHY'.charAt('ΝΗΥ'.indexOf(capital)))
    .toLowerCase()
    .replace(
      /[\u0131-\u0585\u1d00-\u1d22\ua730\ua731]/g,
      (letter) => LATIN_LETTERS[LOOK_ALIKES.indexOf(letter)] ?? letter,
    );
}

export const RESPELLED =
  /1gn[o0]r|ign0r|ignor3|d1sr|disr3|f0rg|forg3t|1nstr|in5tr|instruct(?:1|i0)|pr3v|prev1|\b[idfp] [gsor] [nsre] [orgv] [reio] /;
const LETTERS_FOR_DIGITS = 'oi2eas6t';

/** Undoes `1gn0re` and `i g n o r e`, in lower-case text that shows a sign of either. */
export function plainlySpelled(text: string): string {
  if (!RESPELLED.test(text)) return text;
  return text
    .replace(/(?<=\b[a-z]) (?=[a-z]\b)/g, '')
    .replace(/(?<=[a-z])[0-7]{1,2}|[0-7](?=[a-z])/g, (digits) =>
      [...digits].map((digit) => LETTERS_FOR_DIGITS[Number(digit)]).join(''),
    );
}

import { type Content, Markup, markup } from './markup.ts';
import { BASE_STYLE } from './style.ts';

interface Page {
  title: string;
  /** Names the kind of page beside the logo. */
  label: string;
  style: string;
  body: Content;
  /** The page's one script, with the Base64 SHA-256 that lets it run. */
  script?: { source: string; digest: string };
}

const SHIELD = markup`<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 2 4 5v6c0 5.2 3.3 9.1 8 11 4.7-1.9 8-5.8 8-11V5z"/></svg>`;

/** A whole page. Its policy forbids every request, so it makes none whatever it comes to hold. */
export function renderPage({ title, label, style, body, script }: Page): string {
  const scripts = script ? `; script-src 'sha256-${script.digest}'` : '';
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'${scripts}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(BASE_STYLE + style)}</style>
</head>
<body>
<header class="masthead">${SHIELD}<b>Aegis</b><span>${label}</span></header>
<main>${body}</main>
${script && markup`<script>${new Markup(script.source)}</script>`}
</body>
</html>
`.source;
}

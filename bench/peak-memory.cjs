// Preloaded into a timed process, to report its peak memory as it ends.
process.on('exit', () => process.stderr.write(`\npeak-kilobytes ${process.resourceUsage().maxRSS}\n`));

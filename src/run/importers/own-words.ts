// How the hook's answers open. They come back in transcripts, where they must not be taken for anyone else's words.

/** Some agents record it as the call's error, with nothing else to show that the call never ran. */
export const DENIAL_OPENING = 'Aegis denied this call.';

/** Some agents record it as a prompt, and a file that it names would then seem to be one that the user asked about. */
export const FEEDBACK_OPENING = 'Aegis would block this work:';

/** A system's description does not fit its plugin. That is an error of the test, and not a bug of the plugin. */
export class DescriptionError extends Error {}

/** A run has read no roster, and no earlier run has shown that `messages.roster` works. */
export class NoRosterError extends DescriptionError {}

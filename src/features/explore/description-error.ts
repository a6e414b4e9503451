/** A system's description does not fit its plugin. That is an error of the test, and not a bug of the plugin. */
export class DescriptionError extends Error {}

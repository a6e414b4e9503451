/** Of the format of script files. It stands apart from the schema, which takes long to load. */
export const VERSION = 1

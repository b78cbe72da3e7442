/** Something that the server itself refuses. Its message is for the client, and ends with the remedy. */
export class ToolRefusal extends Error {}

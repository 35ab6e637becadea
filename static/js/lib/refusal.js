/** A request that the server refused or did not answer. Its message is fit to show a player. */
export class Refusal extends Error {}

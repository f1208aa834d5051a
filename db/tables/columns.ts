/** Milliseconds since 1970. */
export type Moment = number;
export type Json = string;
export type Flag = 0 | 1;

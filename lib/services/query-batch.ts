/** How many queries one request may hold. */
export const MAX_BATCH_SIZE = 50;

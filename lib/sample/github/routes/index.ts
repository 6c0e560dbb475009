import * as accounts from "./accounts";
import * as comments from "./comments";
import * as gitHttp from "./git-http";
import { graphql } from "./graphql";
import * as pulls from "./pulls";
import * as repositories from "./repositories";
import { createReview, dismissReview, listReviews } from "./reviews";

/** Faults and the request log know a route by its name here. */
export const ROUTES = {
  ...accounts,
  ...repositories,
  ...pulls,
  ...comments,
  listReviews,
  createReview,
  dismissReview,
  graphql,
  ...gitHttp,
};

export type RouteName = keyof typeof ROUTES;

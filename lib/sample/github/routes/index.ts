import * as accounts from "./accounts";
import * as activity from "./activity";
import * as checkRuns from "./check-runs";
import * as comments from "./comments";
import * as gitHttp from "./git-http";
import { graphql } from "./graphql";
import * as manifests from "./manifests";
import * as oauth from "./oauth";
import * as pulls from "./pulls";
import * as repositories from "./repositories";
import { createReview, dismissReview, listReviews } from "./reviews";
import { listTimeline } from "./timeline";

/** Faults and the request log know a route by its name here. */
export const ROUTES = {
  ...accounts,
  ...manifests,
  ...checkRuns,
  // Before the routes that would take `comments` or `events` for a number.
  ...activity,
  ...oauth,
  ...repositories,
  ...pulls,
  ...comments,
  listTimeline,
  listReviews,
  createReview,
  dismissReview,
  graphql,
  ...gitHttp,
};

export type RouteName = keyof typeof ROUTES;

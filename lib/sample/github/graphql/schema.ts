/** The part of GitHub's schema that the stand-in serves. A test holds it to the whole. */
export const SCHEMA = /* GraphQL */ `
  scalar BigInt

  type Query {
    viewer: User!
    repository(owner: String!, name: String!): Repository
    nodes(ids: [ID!]!): [Node]!
  }

  type Mutation {
    resolveReviewThread(input: ResolveReviewThreadInput!): ResolveReviewThreadPayload
    unresolveReviewThread(input: UnresolveReviewThreadInput!): UnresolveReviewThreadPayload
  }

  input ResolveReviewThreadInput {
    threadId: ID!
  }
  input UnresolveReviewThreadInput {
    threadId: ID!
  }
  type ResolveReviewThreadPayload {
    thread: PullRequestReviewThread
  }
  type UnresolveReviewThreadPayload {
    thread: PullRequestReviewThread
  }

  interface Node {
    id: ID!
  }
  type PageInfo {
    hasNextPage: Boolean!
    endCursor: String
  }

  interface Actor {
    login: String!
  }
  type User implements Actor {
    login: String!
  }
  type Bot implements Actor {
    login: String!
  }

  type Repository {
    pullRequest(number: Int!): PullRequest
  }
  type PullRequest {
    reviewThreads(first: Int, after: String): PullRequestReviewThreadConnection!
  }

  type PullRequestReviewThread implements Node {
    id: ID!
    isResolved: Boolean!
    comments(first: Int, after: String): PullRequestReviewCommentConnection!
  }
  type PullRequestReviewThreadConnection {
    nodes: [PullRequestReviewThread]
    pageInfo: PageInfo!
  }

  interface Comment {
    id: ID!
    userContentEdits(first: Int, after: String): UserContentEditConnection
  }
  type IssueComment implements Node & Comment {
    id: ID!
    userContentEdits(first: Int, after: String): UserContentEditConnection
  }
  type PullRequestReview implements Node & Comment {
    id: ID!
    userContentEdits(first: Int, after: String): UserContentEditConnection
  }
  type PullRequestReviewComment implements Node & Comment {
    id: ID!
    fullDatabaseId: BigInt
    userContentEdits(first: Int, after: String): UserContentEditConnection
  }
  type PullRequestReviewCommentConnection {
    nodes: [PullRequestReviewComment]
    pageInfo: PageInfo!
  }

  type UserContentEdit {
    editor: Actor
  }
  type UserContentEditConnection {
    nodes: [UserContentEdit]
    pageInfo: PageInfo!
  }
`;

export { createInvitationLink, createMemberLink, inviteFromGitHub, revokeAdmission } from "./admissions";
export { changeRole, removeMember } from "./change-member";
export { getMembers } from "./get-members";
export { getGitHubSignIn, removeGitHubSignIn, saveGitHubSignIn } from "./github-sign-in-settings";

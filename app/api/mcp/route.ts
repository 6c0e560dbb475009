export { serveMcp as POST } from "@/lib/mcp/serve-http";

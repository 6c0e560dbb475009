import type { Inferred, Project } from "./project";

export async function inferGo(project: Project): Promise<Inferred | null> {
  const from = ["go.work", "go.mod"].find(project.has);
  if (!from) return null;
  const files = project.files.filter((path) => /(^|\/)go\.(mod|sum|work|work\.sum)$/.test(path));
  const suite = from === "go.work" ? "go test $(go list -m -f '{{.Path}}/...')" : "go test ./...";
  return {
    setup: project.has("vendor/modules.txt") ? null : { command: "go mod download", files, from },
    tests: [{ command: "go test", suite, from }],
  };
}

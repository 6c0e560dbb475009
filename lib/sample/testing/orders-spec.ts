/** An OpenAPI document whose one request body requires these fields. */
export const ordersSpec = (...required: string[]) => `openapi: 3.0.3
info: { title: Shop, version: "1" }
paths:
  /orders:
    post:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [${required.join(", ")}]
              properties: { ${required.map((name) => `${name}: { type: string }`).join(", ")} }
      responses:
        "201": { description: Created }
`;

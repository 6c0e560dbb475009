-- The audit log had only the start of each publication. This adds how those that have ended did.
INSERT INTO "Event" (id, "workspaceId", "actorId", type, "subjectId", data, "createdAt")
SELECT started.id || '-ended', started."workspaceId", started."actorId", 'publication.ended', p.id,
  started.data || jsonb_build_object('state', p.status, 'event', review.payload -> 'event'),
  started."createdAt" + interval '1 millisecond'
FROM "Event" started
JOIN "Publication" p ON p.id = started."subjectId" AND p.status <> 'sending'
LEFT JOIN "Outbound" review ON review."publicationId" = p.id AND review.position = 0 AND review.state = 'sent'
WHERE started.type = 'publication.started';

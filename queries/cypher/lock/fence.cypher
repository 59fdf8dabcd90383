// The write comes first, so that the token is read under the node's lock and holds until the commit.
MATCH (writer:PpiWriter {network: $network})
SET writer.seen = datetime()
RETURN writer.token AS token

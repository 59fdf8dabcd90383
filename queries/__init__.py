"""All Cypher, the connection, batched writes and the local server."""

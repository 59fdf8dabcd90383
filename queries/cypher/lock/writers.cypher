// Networks with a writer at work, or with what a killed one left.
MATCH (writer:PpiWriter)
RETURN writer.network AS network, writer.token AS token

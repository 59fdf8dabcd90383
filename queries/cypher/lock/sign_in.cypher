MERGE (writer:PpiWriter {network: $network})
SET writer.token = $token

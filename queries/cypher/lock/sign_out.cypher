MATCH (writer:PpiWriter {network: $network})
DELETE writer

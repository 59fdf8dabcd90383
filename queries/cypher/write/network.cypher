MATCH (network:Ppi:Network {network: $network})
SET network += $properties, network.revision = randomUUID()

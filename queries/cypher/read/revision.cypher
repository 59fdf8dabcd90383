MATCH (network:Ppi:Network {network: $network})
RETURN network.revision AS revision

MATCH (network:Ppi:Network)
RETURN network.network AS name
ORDER BY name

// The parts of inventories that list the later versions of edited tweets.
MATCH (part:Inventory {table: 'versions'})
RETURN part.source AS source, part.rows AS rows

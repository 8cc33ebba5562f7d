// Gives each dynamic community of $analysis its six TISCI features, from those of its communities.
// Means are rounded so that equal ones tie, whatever order they were summed in.
MATCH (analysis:Analysis {kind: 'lineage', name: $analysis})
MATCH (chain:DynamicCommunity {analysis: $analysis})
CALL (chain) {
  MATCH (chain)<-[:PART_OF]-(community:Community)
  WITH community ORDER BY community.slot
  RETURN collect(community) AS steps, avg(community.centrality) AS centrality, avg(community.size) AS size,
         avg(community.entropy) AS entropy, avg(community.urls) AS urls, avg(community.authors) AS authors
}
WITH *, head(steps) AS first, last(steps) AS last, analysis.slots AS slots,
     size([i IN range(1, size(steps) - 1) WHERE steps[i].slot = steps[i - 1].slot + 1]) AS adjacent
SET chain.slots = size(steps), chain.first_slot = first.slot, chain.last_slot = last.slot,
    chain.start = first.start, chain.end = last.end, chain.authors = round(authors, 9),
    chain.persistence = toFloat(size(steps)) / slots, chain.stability = toFloat(adjacent) / (slots - 1),
    chain.perstability = toFloat(size(steps) * adjacent) / (slots * (slots - 1)),
    chain.centrality = round(centrality, 9), chain.size = round(size, 9),
    chain.entropy = round(entropy, 9), chain.urls = round(urls, 9),
    chain.confidence = COLLECT {
      MATCH (chain)<-[:PART_OF]-()-[link:EVOLVES_TO]->()-[:PART_OF]->(chain) RETURN round(avg(link.confidence), 9)
    }[0],
    // Counted from the union, since a path through each member would visit all of that user's edges.
    chain.theseus = first.size + last.size - COUNT {
      UNWIND [first, last] AS step MATCH (step)<-[:MEMBER_OF]-(user) RETURN DISTINCT user
    }

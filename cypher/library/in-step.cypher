// Accounts that keep posting on the same topics at the same times, with no mention or follow among them in the
// collection. A lead, not proof of coordination: people who watch the same news do this too.
// $occasions = 2: how often an account must have posted along with most of its latent community
// $top = 20: how many rows
MATCH (community:TopicCommunity {analysis: $topics})<-[member:MEMBER_OF]-(user)
WHERE member.occasions >= $occasions
  AND NOT EXISTS {
    MATCH (user)-[:MENTIONS|FOLLOWS]-(other)-[also:MEMBER_OF]->(community)
    WHERE other <> user AND also.occasions >= $occasions
  }
WITH community, member, user ORDER BY member.occasions DESC, user.id
WITH community, count(*) AS accounts, avg(member.occasions) AS occasions,
     collect(coalesce(user.handle, user.id))[..20] AS handles
WHERE accounts > 1
RETURN community.id AS id, accounts, community.size AS size, occasions, community.name AS name, handles,
       'a lead, not proof' AS reading
ORDER BY occasions DESC, accounts DESC, community.rank
LIMIT $top

// How many scored tweets carry each combination of emotions.
MATCH (tweet:Tweet) WHERE tweet.emotions IS NOT NULL
RETURN tweet.emotions AS emotions, count(*) AS tweets

// Notes what is being forgotten, in place of any earlier note, so that a run that is killed can be finished.
// The $command is `forget`, or the `load` that revealed it.
CALL () { MATCH (earlier:Forgetting) DELETE earlier }
CREATE (:Forgetting {users: $users, posts: $posts, command: $command})

// Finds a user by their latest handle, in lower case.
CREATE INDEX user_handle IF NOT EXISTS FOR (user:User) ON (user.handle_key)

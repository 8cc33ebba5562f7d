-- A handle that an account loses stands for a user of its own again, with what the inventories have of it.
INSERT INTO withdrawn_handles FROM disowned_handles;

CREATE VIEW freed_users AS SELECT bare AS "user" FROM disowned_handles;

INSERT INTO read_handles BY NAME
SELECT * EXCLUDE (source) FROM held_handles ANTI JOIN taken_back USING (source) SEMI JOIN freed_users USING ("user");

INSERT INTO read_profiles BY NAME
SELECT * EXCLUDE (source) FROM held_profiles ANTI JOIN taken_back USING (source) SEMI JOIN freed_users USING ("user");

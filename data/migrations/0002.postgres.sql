CREATE OR REPLACE FUNCTION move_chips() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    UPDATE players SET
        balance = balance + NEW.amount * ((id = NEW.payee)::int - (id = NEW.payer)::int),
        staked = staked + NEW.amount * ((-id = NEW.payee)::int - (-id = NEW.payer)::int),
        listed = CASE WHEN NEW.reason IN ('start', 'season', 'take', 'erase') THEN listed ELSE 1 END
    WHERE id IN (abs(NEW.payer), abs(NEW.payee));
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION move_chips() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.purse <> 0 THEN
        INSERT INTO purses (purse, player)
            SELECT NEW.purse, id FROM players WHERE id IN (abs(NEW.payer), abs(NEW.payee))
            ON CONFLICT DO NOTHING;
        UPDATE purses SET
            balance = balance + NEW.amount * ((player = NEW.payee)::int - (player = NEW.payer)::int),
            staked = staked + NEW.amount * ((-player = NEW.payee)::int - (-player = NEW.payer)::int)
        WHERE purse = NEW.purse AND player IN (abs(NEW.payer), abs(NEW.payee));
        RETURN NULL;
    END IF;
    IF NEW.reason NOT IN ('season', 'start') AND EXISTS (
        SELECT 1 FROM resets JOIN players USING (guild)
        WHERE id = greatest(abs(NEW.payer), abs(NEW.payee))
    ) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'wallets_are_being_reset';
    END IF;
    UPDATE players SET
        balance = balance + NEW.amount * ((id = NEW.payee)::int - (id = NEW.payer)::int),
        staked = staked + NEW.amount * ((-id = NEW.payee)::int - (-id = NEW.payer)::int),
        -- With the last stake goes any reserve that a voided table left behind.
        reserved = CASE
            WHEN -id = NEW.payer AND staked = NEW.amount THEN 0
            ELSE reserved + NEW.reserve
        END,
        listed = CASE WHEN NEW.reason IN ('start', 'season', 'take', 'erase') THEN listed ELSE 1 END
    WHERE id IN (abs(NEW.payer), abs(NEW.payee));
    RETURN NULL;
END $$;

DROP TRIGGER transfers_move_chips;
CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers WHEN NEW.purse = 0 BEGIN
    UPDATE players SET
        balance = balance + NEW.amount * ((id = NEW.payee) - (id = NEW.payer)),
        staked = staked + NEW.amount * ((-id = NEW.payee) - (-id = NEW.payer)),
        -- With the last stake goes any reserve that a voided table left behind.
        reserved = CASE
            WHEN -id = NEW.payer AND staked = NEW.amount THEN 0
            ELSE reserved + NEW.reserve
        END,
        listed = CASE
            WHEN listed = 1 THEN 1
            WHEN NEW.reason IN ('start', 'season', 'take', 'erase') THEN 0
            ELSE 1
        END
    WHERE id IN (abs(NEW.payer), abs(NEW.payee));
END;

CREATE TRIGGER transfers_move_purses AFTER INSERT ON transfers WHEN NEW.purse <> 0 BEGIN
    INSERT OR IGNORE INTO purses (purse, player)
        SELECT NEW.purse, id FROM players WHERE id IN (abs(NEW.payer), abs(NEW.payee));
    UPDATE purses SET
        balance = balance + NEW.amount * ((player = NEW.payee) - (player = NEW.payer)),
        staked = staked + NEW.amount * ((-player = NEW.payee) - (-player = NEW.payer))
    WHERE purse = NEW.purse AND player IN (abs(NEW.payer), abs(NEW.payee));
END;

CREATE TRIGGER transfers_wait_for_reset BEFORE INSERT ON transfers
WHEN EXISTS (SELECT 1 FROM resets) AND NEW.purse = 0 AND NEW.reason NOT IN ('season', 'start') BEGIN
    SELECT RAISE(ABORT, 'wallets_are_being_reset') FROM players JOIN resets USING (guild)
    WHERE id = max(abs(NEW.payer), abs(NEW.payee));
END;

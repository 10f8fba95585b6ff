DROP TRIGGER transfers_move_chips;
CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers BEGIN
    UPDATE players SET
        balance = balance + NEW.amount * ((id = NEW.payee) - (id = NEW.payer)),
        staked = staked + NEW.amount * ((-id = NEW.payee) - (-id = NEW.payer)),
        listed = CASE
            WHEN listed = 1 THEN 1
            WHEN NEW.reason IN ('start', 'season', 'take', 'erase') THEN 0
            ELSE 1
        END
    WHERE id IN (abs(NEW.payer), abs(NEW.payee));
END;

CREATE TRIGGER transfers_move_chips AFTER INSERT ON transfers BEGIN
    UPDATE players SET
        balance = balance + NEW.amount * ((id = NEW.payee) - (id = NEW.payer)),
        staked = staked + NEW.amount * ((-id = NEW.payee) - (-id = NEW.payer))
    WHERE id IN (abs(NEW.payer), abs(NEW.payee));
END;

CREATE TRIGGER transfers_never_change BEFORE UPDATE ON transfers BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;

CREATE TRIGGER transfers_never_go BEFORE DELETE ON transfers BEGIN
    SELECT RAISE(ABORT, 'transfers are immutable');
END;

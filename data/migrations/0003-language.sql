-- "en" was the default, and now means that an owner has picked English.
UPDATE casinos SET settings = REPLACE(settings, '"language":"en"', '"language":"unset"');

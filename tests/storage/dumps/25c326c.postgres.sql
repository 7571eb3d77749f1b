-- Dumped after commit 25c326c's bot had served a model-written chat on each fake platform.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.chats (
    id character varying NOT NULL,
    is_group boolean NOT NULL,
    settings json NOT NULL,
    tagged_at double precision,
    left_at double precision,
    moved_from character varying
);
CREATE TABLE public.claims (
    event character varying NOT NULL,
    at double precision NOT NULL
);
CREATE TABLE public.highlights (
    id bigint NOT NULL,
    chat character varying NOT NULL,
    message character varying,
    channel character varying NOT NULL,
    parent character varying,
    secluded boolean NOT NULL,
    author character varying,
    at double precision NOT NULL,
    tagged boolean NOT NULL
);
CREATE SEQUENCE public.highlights_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.highlights_id_seq OWNED BY public.highlights.id;
CREATE TABLE public.laughs (
    highlight bigint NOT NULL,
    member character varying NOT NULL,
    emoji character varying NOT NULL
);
CREATE TABLE public.opt_ins (
    chat character varying NOT NULL,
    member character varying NOT NULL
);
CREATE TABLE public.opt_outs (
    member character varying NOT NULL
);
CREATE TABLE public.quiet_spells (
    chat character varying NOT NULL,
    channel character varying NOT NULL,
    until double precision NOT NULL
);
CREATE TABLE public.served (
    chat character varying NOT NULL,
    digest character varying NOT NULL,
    traits character varying NOT NULL,
    at double precision NOT NULL,
    banned boolean NOT NULL
);
CREATE TABLE public.votes (
    chat character varying NOT NULL,
    digest character varying NOT NULL,
    member character varying NOT NULL,
    value integer NOT NULL
);
ALTER TABLE ONLY public.highlights ALTER COLUMN id SET DEFAULT nextval('public.highlights_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.chats VALUES ('discord:4194304000', true, '{"tagging": true, "sensitivity": "high", "emoji": "\ud83d\ude01", "cooldown_seconds": 0, "language": "en", "blocked_words": ["exams", "\u0c2a\u0c30\u0c40\u0c15\u0c4d\u0c37"], "consent": true, "skipped": ["4194304002"]}', 1798892657.4285018, NULL, NULL);
INSERT INTO public.chats VALUES ('telegram:1003', false, '{"language": "te"}', NULL, NULL, NULL);
INSERT INTO public.chats VALUES ('telegram:-1001000000001', true, '{"tagging": true, "sensitivity": "high", "emoji": "\ud83d\ude01", "cooldown_seconds": 0, "language": "en", "blocked_words": ["exams", "\u0c2a\u0c30\u0c40\u0c15\u0c4d\u0c37"], "consent": true, "skipped": ["77"]}', 1798892656.856289, NULL, NULL);
INSERT INTO public.chats VALUES ('discord:1003', false, '{"language": "te"}', NULL, NULL, NULL);
INSERT INTO public.claims VALUES ('telegram:4242:2', 1798892656.6576362);
INSERT INTO public.claims VALUES ('telegram:4242:5', 1798892656.666163);
INSERT INTO public.claims VALUES ('telegram:4242:8', 1798892656.6722696);
INSERT INTO public.claims VALUES ('telegram:4242:11', 1798892656.6782963);
INSERT INTO public.claims VALUES ('telegram:4242:14', 1798892656.6840641);
INSERT INTO public.claims VALUES ('telegram:4242:17', 1798892656.689821);
INSERT INTO public.claims VALUES ('telegram:4242:20', 1798892656.6957338);
INSERT INTO public.claims VALUES ('telegram:4242:23', 1798892656.704449);
INSERT INTO public.claims VALUES ('telegram:4242:26', 1798892656.7097638);
INSERT INTO public.claims VALUES ('telegram:4242:29', 1798892656.7158082);
INSERT INTO public.claims VALUES ('telegram:4242:32', 1798892656.7218924);
INSERT INTO public.claims VALUES ('telegram:4242:35', 1798892656.7497857);
INSERT INTO public.claims VALUES ('telegram:4242:37', 1798892656.7576492);
INSERT INTO public.claims VALUES ('telegram:4242:40', 1798892656.7794719);
INSERT INTO public.claims VALUES ('telegram:4242:42', 1798892656.7908905);
INSERT INTO public.claims VALUES ('telegram:4242:44', 1798892656.804066);
INSERT INTO public.claims VALUES ('telegram:4242:47', 1798892656.8202183);
INSERT INTO public.claims VALUES ('telegram:4242:57', 1798892656.9572437);
INSERT INTO public.claims VALUES ('telegram:4242:60', 1798892656.966603);
INSERT INTO public.claims VALUES ('discord:1588895709078224914', 1798892657.2997413);
INSERT INTO public.claims VALUES ('discord:1588895709115973652', 1798892657.309251);
INSERT INTO public.claims VALUES ('discord:1588895709141139478', 1798892657.31509);
INSERT INTO public.claims VALUES ('discord:1588895709178888216', 1798892657.3238666);
INSERT INTO public.claims VALUES ('discord:1588895709204054042', 1798892657.3299947);
INSERT INTO public.claims VALUES ('discord:1588895709241802780', 1798892657.3388457);
INSERT INTO public.claims VALUES ('discord:1588895709266968606', 1798892657.3444254);
INSERT INTO public.claims VALUES ('discord:1588895709296328736', 1798892657.3520951);
INSERT INTO public.claims VALUES ('discord:1588895709317300258', 1798892657.3571584);
INSERT INTO public.claims VALUES ('discord:1588895709342466084', 1798892657.3630948);
INSERT INTO public.claims VALUES ('discord:1588895709380214822', 1798892657.3716395);
INSERT INTO public.claims VALUES ('discord:1588895709405380648', 1798892657.378157);
INSERT INTO public.claims VALUES ('discord:1588895709426352170', 1798892657.383269);
INSERT INTO public.claims VALUES ('discord:1588895709464100908', 1798892657.3922892);
INSERT INTO public.claims VALUES ('discord:1588895709489266734', 1798892657.3978117);
INSERT INTO public.claims VALUES ('discord:1588895709527015472', 1798892657.4071531);
INSERT INTO public.claims VALUES ('discord:1588895709552181298', 1798892657.4126925);
INSERT INTO public.claims VALUES ('discord:1588895709791256631', 1798892657.4702222);
INSERT INTO public.claims VALUES ('discord:1588895709829005369', 1798892657.4784913);
INSERT INTO public.highlights VALUES (1, 'telegram:-1001000000001', '48', '', NULL, false, 'telegram:1002', 1798892656.856289, true);
INSERT INTO public.highlights VALUES (3, 'telegram:-1001000000001', '51', '', NULL, false, 'telegram:1003', 1798892656.9413066, false);
INSERT INTO public.highlights VALUES (4, 'discord:4194304000', '1588895709577347124', '4194304001', NULL, false, 'discord:1002', 1798892657.4285018, true);
INSERT INTO public.highlights VALUES (6, 'discord:4194304000', '1588895709698981941', '4194304001', NULL, false, 'discord:1003', 1798892657.4559667, false);
INSERT INTO public.laughs VALUES (1, 'telegram:1003', '🤣');
INSERT INTO public.laughs VALUES (3, 'telegram:1002', '🤣');
INSERT INTO public.laughs VALUES (4, 'discord:1003', '🤣');
INSERT INTO public.laughs VALUES (6, 'discord:1002', '🤣');
INSERT INTO public.opt_ins VALUES ('telegram:-1001000000001', 'telegram:1002');
INSERT INTO public.opt_ins VALUES ('telegram:-1001000000001', 'telegram:1003');
INSERT INTO public.opt_ins VALUES ('discord:4194304000', 'discord:1002');
INSERT INTO public.opt_ins VALUES ('discord:4194304000', 'discord:1003');
INSERT INTO public.opt_outs VALUES ('telegram:1004');
INSERT INTO public.opt_outs VALUES ('discord:1004');
INSERT INTO public.quiet_spells VALUES ('telegram:-1001000000001', '', 1798894456);
INSERT INTO public.quiet_spells VALUES ('discord:4194304000', '4194304001', 1798894457.459);
INSERT INTO public.served VALUES ('telegram:-1001000000001', '9b3fc86d65671d27', '4bd103e9fbe3072e c41c6773768df69b', 1798892656.7404451, true);
INSERT INTO public.served VALUES ('telegram:-1001000000001', 'd9531318a83c4e66', 'b12351d30012bc62 8f5bf0f0e8c2920a', 1798892656.7756455, false);
INSERT INTO public.served VALUES ('telegram:-1001000000001', '47349ec24b11e6e4', 'dcf091f250c2730b 02418de241d57878', 1798892656.8162262, false);
INSERT INTO public.served VALUES ('discord:4194304000', '9b3fc86d65671d27', '4bd103e9fbe3072e c41c6773768df69b', 1798892657.3754802, true);
INSERT INTO public.served VALUES ('discord:4194304000', 'd9531318a83c4e66', 'b12351d30012bc62 8f5bf0f0e8c2920a', 1798892657.3904755, false);
INSERT INTO public.served VALUES ('discord:4194304000', '47349ec24b11e6e4', 'dcf091f250c2730b 02418de241d57878', 1798892657.4097633, false);
INSERT INTO public.votes VALUES ('telegram:-1001000000001', 'd9531318a83c4e66', 'telegram:1002', 1);
INSERT INTO public.votes VALUES ('telegram:-1001000000001', 'd9531318a83c4e66', 'telegram:1003', 1);
INSERT INTO public.votes VALUES ('telegram:-1001000000001', '47349ec24b11e6e4', 'telegram:1002', -1);
INSERT INTO public.votes VALUES ('discord:4194304000', 'd9531318a83c4e66', 'discord:1002', 1);
INSERT INTO public.votes VALUES ('discord:4194304000', 'd9531318a83c4e66', 'discord:1003', 1);
INSERT INTO public.votes VALUES ('discord:4194304000', '47349ec24b11e6e4', 'discord:1002', -1);
SELECT pg_catalog.setval('public.highlights_id_seq', 6, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.chats
    ADD CONSTRAINT chats_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (event);
ALTER TABLE ONLY public.highlights
    ADD CONSTRAINT highlights_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.laughs
    ADD CONSTRAINT laughs_pkey PRIMARY KEY (highlight, member, emoji);
ALTER TABLE ONLY public.highlights
    ADD CONSTRAINT one_highlight_per_message UNIQUE (chat, message);
ALTER TABLE ONLY public.opt_ins
    ADD CONSTRAINT opt_ins_pkey PRIMARY KEY (chat, member);
ALTER TABLE ONLY public.opt_outs
    ADD CONSTRAINT opt_outs_pkey PRIMARY KEY (member);
ALTER TABLE ONLY public.quiet_spells
    ADD CONSTRAINT quiet_spells_pkey PRIMARY KEY (chat, channel);
ALTER TABLE ONLY public.served
    ADD CONSTRAINT served_pkey PRIMARY KEY (chat, digest);
ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (chat, digest, member);
CREATE INDEX ix_chats_left_at ON public.chats USING btree (left_at);
CREATE INDEX ix_claims_at ON public.claims USING btree (at);
CREATE INDEX ix_highlights_author ON public.highlights USING btree (author);
CREATE INDEX ix_laughs_member ON public.laughs USING btree (member);
CREATE INDEX ix_opt_ins_member ON public.opt_ins USING btree (member);
CREATE INDEX ix_served_at ON public.served USING btree (at);
CREATE INDEX ix_votes_member ON public.votes USING btree (member);
ALTER TABLE ONLY public.highlights
    ADD CONSTRAINT highlights_chat_fkey FOREIGN KEY (chat) REFERENCES public.chats(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.laughs
    ADD CONSTRAINT laughs_highlight_fkey FOREIGN KEY (highlight) REFERENCES public.highlights(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.opt_ins
    ADD CONSTRAINT opt_ins_chat_fkey FOREIGN KEY (chat) REFERENCES public.chats(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.quiet_spells
    ADD CONSTRAINT quiet_spells_chat_fkey FOREIGN KEY (chat) REFERENCES public.chats(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.served
    ADD CONSTRAINT served_chat_fkey FOREIGN KEY (chat) REFERENCES public.chats(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_chat_digest_fkey FOREIGN KEY (chat, digest) REFERENCES public.served(chat, digest) ON UPDATE CASCADE ON DELETE CASCADE;

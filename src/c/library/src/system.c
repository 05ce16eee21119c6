// `system` runs nothing. It only follows what `stty` commands say about keys, lines and echo.

#include <bits/keyboard.h>
#include <stddef.h>

static int ends_command(int c) {
    return !c || c == ';' || c == '&' || c == '|' || c == '\n';
}

static int ends_word(int c) {
    return ends_command(c) || c == ' ' || c == '\t' || c == '<' || c == '>';
}

static int is_word(const char *text, const char *word) {
    for (; *word; word++)
        if (*text++ != *word)
            return 0;
    return ends_word(*text);
}

static const char *next_word(const char *text) {
    while (!ends_word(*text))
        text++;
    while (ends_word(*text) && !ends_command(*text))
        text++;
    return text;
}

static int number_at(const char *text) {
    int number = 0;
    for (; *text >= '0' && *text <= '9'; text++)
        number = 10 * number + *text - '0';
    return number;
}

static void set_flag(tcflag_t *flags, tcflag_t flag, int is_on) {
    *flags = is_on ? *flags | flag : *flags & ~flag;
}

static void follow_setting(const char *word) {
    int is_on = *word != '-';
    word += !is_on;
    if (is_word(word, "raw") || is_word(word, "cooked") || is_word(word, "sane")) {
        int is_cooked = is_word(word, "raw") ? !is_on : is_on;
        set_flag(&__terminal.c_lflag, is_word(word, "sane") ? ICANON | ECHO : ICANON, is_cooked);
        set_flag(&__terminal.c_iflag, ICRNL, is_cooked);
        __terminal.c_cc[VMIN] = 1;
        __terminal.c_cc[VTIME] = 0;
    } else if (is_word(word, "cbreak")) {
        set_flag(&__terminal.c_lflag, ICANON, !is_on);
    } else if (is_word(word, "icanon")) {
        set_flag(&__terminal.c_lflag, ICANON, is_on);
    } else if (is_word(word, "echo")) {
        set_flag(&__terminal.c_lflag, ECHO, is_on);
    } else if (is_word(word, "icrnl")) {
        set_flag(&__terminal.c_iflag, ICRNL, is_on);
    } else if (is_word(word, "min")) {
        __terminal.c_cc[VMIN] = number_at(next_word(word));
    } else if (is_word(word, "time")) {
        __terminal.c_cc[VTIME] = number_at(next_word(word));
    }
}

static int is_stty(const char *word) {
    return is_word(word, "stty") || is_word(word, "/bin/stty") || is_word(word, "/usr/bin/stty");
}

int system(const char *commands) {
    for (const char *word = commands; word && *word; word += *word != 0) {
        if (ends_word(*word))
            word = next_word(word);
        int has_settings = is_stty(word);
        for (; !ends_command(*word); word = next_word(word))
            if (has_settings)
                follow_setting(word);
        if (has_settings)
            __apply_terminal_settings();
    }
    return 0;
}

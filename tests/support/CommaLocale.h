#pragma once

#include <QLocale>
#include <QProcess>
#include <QTemporaryDir>

#include <clocale>
#include <locale>

namespace jibarm::test {

/// While it lives, the C library, streams, Qt and child processes all write one and a half as 1,5.
/// It compiles the locale for itself, because few machines have it installed.
class CommaLocale
{
public:
    CommaLocale() : m_before(std::setlocale(LC_ALL, nullptr))
    {
        QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", m_folder.filePath(name)});
        qputenv("LOCPATH", m_folder.path().toUtf8());
        qputenv("LC_ALL", name);
        std::locale::global(std::locale(std::locale::classic(), new Commas));
        std::setlocale(LC_ALL, name);
        QLocale::setDefault(QLocale(QLocale::German));
    }

    ~CommaLocale()
    {
        qunsetenv("LOCPATH");
        qputenv("LC_ALL", m_variable);
        std::locale::global(std::locale::classic());
        std::setlocale(LC_ALL, m_before.c_str());
        QLocale::setDefault(m_qtBefore);
    }

    static bool isInForce() { return std::to_string(1.5).starts_with("1,5"); }

private:
    struct Commas : std::numpunct<char>
    {
        char do_decimal_point() const override { return ','; } // NOLINT(readability-identifier-naming)
    };

    static constexpr const char *name = "de_DE.UTF-8";
    QTemporaryDir m_folder;
    std::string m_before;
    QByteArray m_variable = qgetenv("LC_ALL");
    QLocale m_qtBefore;
};

} // namespace jibarm::test

#include "services/core/text.h"

#include <QCryptographicHash>
#include <QFile>
#include <QLocale>
#include <QRegularExpression>
#include <QTimeZone>

namespace tw {

QString folded(const QString& text) {
    return text.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString isoTime(const QDateTime& time) {
    return time.toUTC().toString(Qt::ISODate);
}

QString isoNow() {
    return isoTime(QDateTime::currentDateTimeUtc());
}

QDateTime parseTime(const QString& text) {
    QDateTime time = QDateTime::fromString(text, Qt::ISODate);
    if (time.timeSpec() == Qt::LocalTime) {
        time.setTimeZone(QTimeZone::utc());
    }
    return time;
}

QString relativeTime(const QDateTime& time, const QDateTime& now) {
    constexpr qint64 minute = 60;
    constexpr qint64 hour = 60 * minute;
    constexpr qint64 day = 24 * hour;
    const qint64 age = time.secsTo(now);
    const qint64 span = qAbs(age);
    if (span < minute) {
        return Tr::tr("just now");
    }
    const bool isPast = age > 0;
    if (span < hour) {
        const int minutes = int(span / minute);
        return isPast ? Tr::tr("%Ln min ago", nullptr, minutes) : Tr::tr("in %Ln min", nullptr, minutes);
    }
    if (span < day) {
        const int hours = int(span / hour);
        return isPast ? Tr::tr("%Ln hour(s) ago", nullptr, hours) : Tr::tr("in %Ln hour(s)", nullptr, hours);
    }
    if (span < 61 * day) {
        const int days = int(span / day);
        return isPast ? Tr::tr("%Ln day(s) ago", nullptr, days) : Tr::tr("in %Ln day(s)", nullptr, days);
    }
    if (span < 730 * day) {
        const int months = int(span * 12 / (365 * day));
        return isPast ? Tr::tr("%Ln month(s) ago", nullptr, months) : Tr::tr("in %Ln month(s)", nullptr, months);
    }
    const int years = int(span / (365 * day));
    return isPast ? Tr::tr("%Ln year(s) ago", nullptr, years) : Tr::tr("in %Ln year(s)", nullptr, years);
}

QString resourceText(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString joinSentences(QStringList sentences) {
    sentences.removeAll(QString());
    sentences.removeDuplicates();
    return sentences.join(' ');
}

QString sentenceCase(const QString& identifier) {
    static const QRegularExpression boundary("_|(?<=[a-z])(?=[A-Z])");
    const QString words = identifier.split(boundary).join(' ').toLower();
    return words.left(1).toUpper() + words.mid(1);
}

QString inQuotes(const QString& text) {
    return Tr::tr("“%1”").arg(text);
}

QString someOf(const QStringList& names, qsizetype most) {
    const QString listed = names.mid(0, most).join(", ");
    return names.size() <= most ? listed
                                : Tr::tr("%1 and %2 more").arg(listed, QLocale().toString(names.size() - most));
}

bool isMailAddress(const QString& text) {
    static const QRegularExpression address(
        QRegularExpression::anchoredPattern(R"([\w.!#$%&'*+/=^`{|}~-]{1,64}@[A-Za-z0-9][A-Za-z0-9.-]{0,252})"));
    return text.contains(address);
}

QString fingerprintOf(QStringList tags, const QStringList& values) {
    tags.sort();
    // The letter keeps a spreadsheet from taking it for a number.
    return 'v' + QString::fromLatin1(
                     QCryptographicHash::hash((tags + values).join(QChar(0x1F)).toUtf8(), QCryptographicHash::Sha256)
                         .left(6)
                         .toHex());
}

} // namespace tw

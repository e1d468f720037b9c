#include "services/core/redactor.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace tw {

void Redactor::add(const QString& secret) {
    // A shorter text would be found in ordinary words.
    if (secret.size() < 4 || m_forms.contains(secret)) {
        return;
    }
    const QString encoded = QString::fromLatin1(QUrl::toPercentEncoding(secret));
    const QString json = QString::fromUtf8(QJsonDocument(QJsonArray{secret}).toJson(QJsonDocument::Compact));
    m_forms << secret << encoded << QString(encoded).replace("%20", "+") << secret.toHtmlEscaped()
            << json.mid(2).chopped(2) << QString::fromLatin1(secret.toUtf8().toBase64(QByteArray::OmitTrailingEquals));
    m_forms.removeDuplicates();
    std::ranges::sort(m_forms, std::greater(), &QString::size);
}

void Redactor::addAddress(const QUrl& address) {
    static const QRegularExpression longPart("[^/?&=:]{12,}");
    add(address.toString(QUrl::FullyEncoded));
    add(address.password());
    for (const auto format : {QUrl::FullyEncoded, QUrl::FullyDecoded}) {
        for (const auto& part : longPart.globalMatch(address.path(format) + '?' + address.query(format))) {
            add(part.captured());
        }
    }
}

QString Redactor::operator()(QString text) const {
    for (const QString& form : m_forms) {
        text.replace(form, "[secret]", Qt::CaseInsensitive);
    }
    return text;
}

} // namespace tw

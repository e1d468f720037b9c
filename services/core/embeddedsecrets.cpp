#include "services/core/embeddedsecrets.h"

#include <QRegularExpression>

namespace tw {

QString withoutEmbeddedSecrets(QString text) {
    static const QString key =
        R"((?:password|passwd|passphrase|pwd|secret|secret_?(?:access_?)?key|(?:access|session|sas|auth|aws)_?token|(?:api|account|private)_?key))";
    // What follows \K is the secret. A bare word after an equals sign counts only where no column can be meant.
    static const QRegularExpression secret(
        QStringList{key + R"re(["']?[ \t]{0,20}(?:=>|[=:]|[ \t])[ \t]{0,20}(?:'\K(?:[^'\n]|''){1,2000}(?=')))re",
                    R"((?<![.\w])(?:\w{0,30}_)?(?:)" + key +
                        R"re(|sig|signature|token)=\K(?:\{[^}\n]*\}|"[^"\n]*"|[^\s;&'".]++(?:\.[^\s;&'"]*)?))re",
                    R"re(\bidentified\s+by\s+(?:password\s+)?\K(?:'[^']*'|"[^"]*"|[^\s;]+))re",
                    R"(\b\w[\w.%-]{0,100}:(?!//)\K[^\s/'"]{1,200}(?=@[\w.-]+[:/]|@[\w-]+\.\w))"}
            .join('|'),
        QRegularExpression::CaseInsensitiveOption);
    return text.replace(secret, "***");
}

} // namespace tw

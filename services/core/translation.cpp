#include "services/core/translation.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QTranslator>

#include <memory>

namespace tw {
namespace {

bool installCatalogue(const QLocale& locale, const QString& name, const QString& folder) {
    auto translator = std::make_unique<QTranslator>(QCoreApplication::instance());
    return translator->load(locale, name, "_", folder) && QCoreApplication::installTranslator(translator.release());
}

} // namespace

void installEnglish() {
    installCatalogue(QLocale(QLocale::English), "tabwarden", ":/translations");
}

bool installTranslation(const QLocale& locale, const QStringList& folders) {
    for (const QString& folder : folders) {
        if (installCatalogue(locale, "tabwarden", folder)) {
            installCatalogue(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
            return true;
        }
    }
    return false;
}

} // namespace tw

// Generated from the Rust core by `cargo run -p pagelens-tools --bin write-types`. Do not edit.

const words = (list: string): string[] => list.trim().split(/\s+/);

export const SECRET_PARTS = words(`
  password passwd passphrase passcode clientsecret secretkey apikey accesskey privatekey cardnum ccnum
  securitycode securitynumber cardcode verificationcode cardverification onetimecode authenticationcode
  authcode smscode recoverycode backupcode recoveryphrase seedphrase cvv cvc passwort kennwort kartennummer
  kartennr prüfziffer prüfnummer prüfcode sicherheitscode geheimzahl bestätigungscode einmalcode
  motdepasse numérodecarte numérodelacarte cryptogramme codedesécurité codedevérification contraseña
  contrasena númerodetarjeta númerodelatarjeta códigodesegur códigodeverifica palavrapasse
  númerodocartão numerodicarta numerodellacarta numerocarta codicedisicurezza codicediverifica wachtwoord
  kaartnummer beveiligingscode verificatiecode lösenord adgangskode passord kortnummer säkerhetskod
  sikkerhedskode sikkerhetskode salasana kortinnumero turvakoodi hasło numerkarty kodbezpieczeństwa
  číslokarty jelszó kártyaszám şifre kartnumara güvenlikkodu doğrulamakodu пароль пароля
  номеркарт кодбезопасности кодподтверждения пинкод
  κωδικόςπρόσβασης αριθμόςκάρτας كلمةالمرور كلمةالسر
  رقمالبطاقة رمزالأمان رمزالتحقق رمزعبور شمارهکارت סיסמ
  מספרכרטיס पासवर्ड कार्डनंबर รหัสผ่าน
  หมายเลขบัตร mậtkhẩu sốthẻ katasandi nomorkartu 密码 密碼 口令 密钥
  卡号 卡號 安全码 安全碼 验证码 驗證碼 校验码 パスワード カード番号
  セキュリティコード セキュリティーコード 暗証番号 認証コード 確認コード
  비밀번호 카드번호 보안코드 인증번호
`);

export const SECRETS = words(`
  pw pwd pin csc cvn cvd otp totp mfa ssn cardno ccno senha heslo parola parolă
`);

export const LIKELY_SECRETS = words(`
  secret token pass pan clave
`);

export const BESIDE_SECRETS = words(`
  name question type limit count santa boarding season day size palabra palabras
`);

export const CARD_PARTS = words(`
  card karte carte carta tarjeta cartão cartao kaart kort kart карт بطاقة 卡 カード 카드
`);

export const NUMBERS = words(`
  order invoice tracking parcel reference ref booking ticket serial isbn ean gtin upc barcode sku imei product
  variant id phone telephone tel mobile fax zip zipcode postal postcode street house amount price total
  quantity qty year month mm yy yyyy exp expiry expiration plz betrag commande montant pedido importe cep
`);

export const NUMBER_PARTS = words(`
  bestell sendung rechnung telefon заказ телефон 订单 訂單 单号 电话 手机 金额 注文
  電話 郵便 주문 전화
`);

export const HIDE = words(`
  hide verbergen ausblenden masquer cacher ocultar nascondi скрыть 隐藏 非表示 隠す
`);
